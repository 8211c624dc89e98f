export const PrintDialog = (_: { onClose: () => void }) => null;
