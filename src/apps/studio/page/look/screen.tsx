export const LookScreen = () => null;
