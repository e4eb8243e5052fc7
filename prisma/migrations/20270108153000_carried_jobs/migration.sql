CREATE TABLE "carried_jobs" (
    "id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "input" JSONB NOT NULL,
    "start_after" TIMESTAMPTZ NOT NULL,

    CONSTRAINT "carried_jobs_pkey" PRIMARY KEY ("id")
);

-- pg-boss cannot migrate a schema from before its version 25. It makes a new one, and the jobs are queued again.
DO $$ BEGIN
  IF to_regclass('pgboss.version') IS NULL THEN RETURN; END IF;
  IF (SELECT version FROM pgboss.version) >= 25 THEN RETURN; END IF;
  LOCK TABLE pgboss.job;
  INSERT INTO carried_jobs SELECT id, name, data, start_after FROM pgboss.job WHERE state < 'completed';
  DROP SCHEMA pgboss CASCADE;
END $$;
