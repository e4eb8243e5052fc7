-- Sheets are packed in pages. Each is gathered again from its rows on first use.
DELETE FROM packed_sheets;

-- So that a server which has not been upgraded yet cannot write the other form into it.
ALTER TABLE packed_sheets RENAME bytes TO pages;
