export const StartScreen = () => null;
