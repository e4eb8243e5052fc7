-- AlterTable
ALTER TABLE "experiments" ADD COLUMN     "logged_tags" JSONB;

-- AlterTable
ALTER TABLE "sample_sources" ADD COLUMN     "record_id" TEXT;
