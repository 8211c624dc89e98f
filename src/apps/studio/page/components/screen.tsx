export const ComponentsScreen = () => null;
