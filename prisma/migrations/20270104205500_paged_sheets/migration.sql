-- Sheets are packed in pages. Each is gathered again from its rows on first use.
DELETE FROM packed_sheets;
