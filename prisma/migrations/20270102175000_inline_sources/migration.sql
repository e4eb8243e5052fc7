-- A source that fits in a page stays there, which spares it the rows and index entries of out-of-line storage.
ALTER TABLE sample_sources SET (toast_tuple_target = 8160);
