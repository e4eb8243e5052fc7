ALTER TABLE "model_replies" ADD COLUMN "experiment_id" TEXT, ADD COLUMN "position" INTEGER;
CREATE INDEX "model_replies_experiment_id_position_idx" ON "model_replies"("experiment_id", "position");

ALTER TABLE "grades" ADD COLUMN "revision" INTEGER NOT NULL DEFAULT 0, ADD COLUMN "subject_hash" TEXT NOT NULL DEFAULT '';
UPDATE "grades" SET "revision" = "experiments"."revision" FROM "experiments" WHERE "id" = "experiment_id";

ALTER TABLE "guard_events" ADD COLUMN "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP;
