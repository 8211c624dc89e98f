export const TranslateScreen = () => null;
