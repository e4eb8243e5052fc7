import { expect, test } from "vitest";
import { caller, importContent, useDatabase } from "@/e2e/support/database";
import { Client, loadRoutes, ORIGIN } from "@/e2e/support/routes";
import { LOCAL_USER } from "@/lib/db/accounts/local-work";
import { db } from "@/lib/db/client";
import { setLabel } from "../review/labels";
import { savePolicy } from "../security/policies";
import { inviteFirstAdmin } from "./invitations";

process.env.EVALENS_PUBLIC_URL = ORIGIN;
useDatabase();

test("what was done before there were accounts becomes the first admin's", async () => {
  const { id } = await importContent("id,input,score\n1,Why?,1\n2,How?,0\n", "runs.csv");
  const [local, email] = [{ ...caller, name: LOCAL_USER }, "admin@example.test"];
  const label = { question: { name: "good", scale: "pass" }, answer: "fail", comment: "Curt" } as const;
  await setLabel(local, { ...label, id: `${id}-0` });
  // As from a file of labels that names its reviewers.
  for (const reviewer of [local, { ...caller, name: email }]) await setLabel(reviewer, { ...label, id: `${id}-1` });
  await savePolicy(local, { text: "preset: balanced" });

  const admin = await new Client(await loadRoutes()).join((await inviteFirstAdmin())!, email);
  const labelsOf = async (position: number) =>
    (await admin.call("GET /api/v1/samples/{id}/labels", { id: `${id}-${position}` })).data;
  expect(await labelsOf(0)).toMatchObject([{ reviewer: email, isOwn: true, answer: "fail" }]);
  expect(await labelsOf(1)).toHaveLength(2);
  expect(await db().score.findFirst({ where: { name: "human/good", position: 0 } })).toMatchObject({
    detail: JSON.stringify({ explanation: `${email}: Curt` }),
  });
  expect(await db().policyVersion.findMany()).toMatchObject([{ author: email }]);
});
