export const RulebookScreen = () => null;
