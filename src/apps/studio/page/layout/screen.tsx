export const LayoutScreen = () => null;
