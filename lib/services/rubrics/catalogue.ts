import { isDeepStrictEqual } from "node:util";
import * as api from "@/lib/api/rubrics";
import { db, lockName, transaction } from "@/lib/db/client";
import type { Prisma } from "@/lib/db/generated/client";
import { toJsonb } from "@/lib/db/json";
import { NotFoundError, UserError } from "@/lib/model/errors";
import { newId } from "@/lib/model/id";
import { storable } from "@/lib/model/text";
import { rubricSchema } from "@/lib/rubric/schema";
import type { Caller } from "../caller";
import { pageOfAll } from "../paging";
import { service } from "../service";

async function findRubrics({ projectId }: Caller, where: Prisma.RubricWhereInput): Promise<api.RubricEntry[]> {
  const rows = await db().rubric.findMany({
    where: { ...where, projectId },
    include: { versions: { orderBy: { number: "desc" } } },
    orderBy: { name: "asc" },
  });
  return rows.map(({ id, name, description, archived, ...row }) => {
    const versions = row.versions.map(({ id, number, note, createdAt, definition }) => ({
      id,
      number,
      note,
      createdAt: createdAt.toISOString(),
      rubric: rubricSchema.parse(definition),
    }));
    return { id, name, description, archived, latest: versions[0]!, versions };
  });
}

export const listRubrics = service(api.listRubrics, async (caller, page) =>
  pageOfAll(await findRubrics(caller, { archived: false }), page),
);

export const getRubric = service(api.getRubric, async (caller, { id }) => {
  const [rubric] = await findRubrics(caller, { id: storable(id) });
  if (!rubric) throw new NotFoundError("The rubric");
  return rubric;
});

export const saveRubric = service(api.saveRubric, (caller, { name, description, rubric, note, ...input }) =>
  transaction(async () => {
    await lockName(`rubrics:${caller.projectId}`);
    const [namesake] = await findRubrics(caller, { name, archived: false });
    const before = input.id ? await getRubric(caller, { id: input.id }) : namesake;
    if (namesake && namesake.id !== before?.id) throw new UserError(`Another rubric is named ${name}.`, 409);
    const id = before?.id ?? newId();
    const fields = { name, description, archived: false };
    await db().rubric.upsert({ where: { id }, create: { id, projectId: caller.projectId, ...fields }, update: fields });
    if (!isDeepStrictEqual(before?.latest.rubric, rubric)) {
      const number = (before?.latest.number ?? 0) + 1;
      await db().rubricVersion.create({
        data: { id: newId(), rubricId: id, number, note, definition: toJsonb(rubric) },
      });
    }
    return getRubric(caller, { id });
  }),
);

export const deleteRubric = service(api.deleteRubric, async (caller, input) => {
  const { id } = await getRubric(caller, input);
  await db().rubric.update({ where: { id }, data: { archived: true } });
  return { ok: true as const };
});
