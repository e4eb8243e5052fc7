-- DropIndex
DROP INDEX "scores_experiment_id_name_value_position_idx";

-- CreateTable
CREATE TABLE "sample_words" (
    "experiment_id" TEXT NOT NULL,
    "start" INTEGER NOT NULL,
    "stop" INTEGER NOT NULL,
    "rank" INTEGER NOT NULL,
    "words" TEXT NOT NULL,
    "postings" BYTEA NOT NULL,

    CONSTRAINT "sample_words_pkey" PRIMARY KEY ("experiment_id","start","rank")
);

ALTER TABLE "experiments" ADD COLUMN "has_gaps" BOOLEAN NOT NULL DEFAULT false;

UPDATE experiments SET has_gaps = true
WHERE revision > 0 AND sample_count > (SELECT count(*) FROM samples WHERE experiment_id = id);

-- What the Prisma schema cannot say.

-- A search scans the words, and fetches only the postings of those that match.
ALTER TABLE sample_words ALTER words SET STORAGE MAIN, ALTER words SET STATISTICS 0,
  ALTER postings SET STORAGE EXTERNAL, ALTER postings SET STATISTICS 0;

-- Tells which scores can change after the import. A log's own scores cost it nothing.
CREATE INDEX scores_added_idx ON scores (experiment_id, name) WHERE origin <> 'log';
