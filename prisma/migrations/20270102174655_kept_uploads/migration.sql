-- AlterTable
ALTER TABLE "datasets" ADD COLUMN     "sdk_fields" TEXT;

-- AlterTable
ALTER TABLE "imports" ADD COLUMN     "attempt" INTEGER NOT NULL DEFAULT 1;

-- CreateTable
CREATE TABLE "upload_parts" (
    "import_id" TEXT NOT NULL,
    "index" INTEGER NOT NULL,
    "bytes" BYTEA NOT NULL,

    CONSTRAINT "upload_parts_pkey" PRIMARY KEY ("import_id","index")
);

-- AddForeignKey
ALTER TABLE "upload_parts" ADD CONSTRAINT "upload_parts_import_id_fkey" FOREIGN KEY ("import_id") REFERENCES "imports"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- Parts are deleted within minutes, so compressing them would only cost time.
ALTER TABLE upload_parts ALTER bytes SET STORAGE EXTERNAL, ALTER bytes SET STATISTICS 0;
