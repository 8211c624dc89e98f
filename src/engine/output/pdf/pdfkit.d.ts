declare module 'pdfkit' {
  const Kit: unknown;
  export default Kit;
}
