"""Results as documents to hand in: HTML, PDF, XLSX and CSV."""
