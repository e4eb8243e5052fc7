import { clip, storable } from "@/lib/model/text";
import { db, query } from "../client";
import { raw, sql } from "../sql";

/** What says which thing was changed. Nothing else of a request is kept, as it may hold a secret. */
const naming = ["name", "filename", "email", "role", "scope", "model", "approve", "id", "experimentId"];

/** By the part of a path that comes before `{id}`: rows with an `id`, a `project_id` and a `name`. */
const namedThings: Record<string, string> = {
  members: "SELECT id, project_id, email AS name FROM users JOIN memberships ON user_id = id",
  invitations: "SELECT id, project_id, email AS name FROM invitations",
  keys: "SELECT id, project_id, name FROM api_keys",
  experiments: "SELECT id, project_id, coalesce(name, run_name, model) AS name FROM experiments",
  datasets: "SELECT id, project_id, name FROM datasets",
  models: "SELECT id, project_id, name FROM model_settings",
  rubrics: "SELECT id, project_id, name FROM rubrics",
  agents: "SELECT id, project_id, name FROM agents",
  monitors: "SELECT id, project_id, settings ->> 'name' AS name FROM monitors",
};

/** The name of what a request is about to change. Once that is deleted, its id would tell nobody anything. */
export async function nameOfSubject(projectId: string, route: string, id: unknown): Promise<string | undefined> {
  const things = namedThings[/([\w-]+)\/\{id\}/.exec(route)?.[1] ?? ""];
  if (!things || typeof id !== "string") return undefined;
  const [thing] = await query<{ name: string }>(
    sql`SELECT name FROM (${raw(things)}) AS things WHERE project_id = ${projectId} AND id = ${storable(id)}`,
  );
  return thing?.name;
}

export async function recordChange(
  projectId: string,
  actor: string,
  action: string,
  input: Record<string, unknown>,
): Promise<void> {
  const named = naming.filter((field) => typeof input[field] === "string" || typeof input[field] === "boolean");
  const subject = storable(named.map((field) => `${field}: ${clip(String(input[field]), 200)}`).join(", "));
  await db().auditEvent.create({ data: { projectId, actor, action, subject } });
}
