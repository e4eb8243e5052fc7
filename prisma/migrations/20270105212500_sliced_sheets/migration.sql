-- A stored sheet becomes its own first slice. The new name keeps a server that is not upgraded from reading half of one.
ALTER TABLE packed_sheets RENAME pages TO slice;

ALTER TABLE packed_sheets ADD COLUMN start INTEGER NOT NULL DEFAULT 0, DROP CONSTRAINT packed_sheets_pkey,
  ADD CONSTRAINT packed_sheets_pkey PRIMARY KEY (experiment_id, start), ALTER slice SET STORAGE EXTERNAL,
  ALTER slice SET STATISTICS 0;
