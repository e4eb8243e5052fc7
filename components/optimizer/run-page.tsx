"use client";

import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import type { Agent } from "@/lib/api/agents";
import type { AgentRun } from "@/lib/api/optimizer";
import { formatCompact, formatCost, formatInteger, formatScore } from "@/lib/model/format";
import { useAction, useApi } from "../data/use-api";
import { BudgetField, toBudget } from "../grading/budget-field";
import { spendText } from "../grading/spend-text";
import { Badge } from "../ui/badge";
import { Button, ButtonLink } from "../ui/button";
import { cn } from "../ui/cn";
import { Notice, ProgressBar } from "../ui/feedback";
import { Card, Page, Section } from "../ui/page";
import { TextDiff } from "../ui/text-diff";
import { RunBadge } from "./agent-runs";
import { outcomeText, runTitle } from "./outcome-text";
import { RunResult } from "./run-result";

const POLL_MS = 1000;

export function RunPage({ agent, initial }: { agent: Agent; initial: AgentRun }): ReactNode {
  const { data: run = initial } = useApi(
    "GET /api/v1/agent-runs/{id}",
    { id: initial.id },
    { initialData: initial, refetchInterval: ({ state }) => state.data?.status === "running" && POLL_MS },
  );
  const { id, status, plan, search, step } = run;
  const cancel = useAction("POST /api/v1/agent-runs/{id}/cancel");
  const resume = useAction("POST /api/v1/agent-runs/{id}/resume");
  const [typedBudget, setBudget] = useState<string | null>(null);
  const priced = plan.budgetUsd != null;
  const budget = typedBudget ?? String(2 * (plan.budgetUsd ?? plan.budgetTokens ?? 0));

  const crumbs = [
    { label: "Agents", href: "/agents" },
    { label: agent.name, href: `/agents/${agent.id}` },
  ];
  const actions = (
    <>
      <span className="text-xs text-faint tabular-nums">{spendText(run.spend)}</span>
      {status === "running" && <Button onClick={() => cancel.mutate({ id })}>Cancel</Button>}
      {(status === "cancelled" || status === "failed") && <Button onClick={() => resume.mutate({ id })}>Resume</Button>}
    </>
  );
  return (
    <Page title={runTitle(run)} crumbs={crumbs} aside={<RunBadge status={status} />} actions={actions}>
      {run.error && <Notice tone="bad">{run.error}</Notice>}
      {status === "over_budget" && (
        <Card className="flex flex-wrap items-end gap-2">
          <p className="w-full">The budget is spent. With a larger one, the run goes on from where it stopped.</p>
          <BudgetField priced={priced} value={budget} onChange={setBudget} />
          <Button variant="primary" onClick={() => resume.mutate({ id, ...toBudget(priced, budget) })}>
            Resume
          </Button>
        </Card>
      )}
      {plan.optimize && status === "done" ? (
        <Verdict run={run} agent={agent} />
      ) : (
        <Card className="grid justify-items-start gap-2">
          <p>
            {step
              ? `${step.label}: ${formatInteger(step.answered)} of ${formatInteger(step.total)} answered`
              : "Starting"}
            {status === "running" && step && step.answered === step.total && ", and being scored"}
          </p>
          {status === "done" && step?.experimentId ? (
            <p className="text-base text-muted">
              <RunResult experimentId={step.experimentId} />
            </p>
          ) : (
            <ProgressBar label="Items answered" className="w-full" value={step ? step.answered / step.total : 0} />
          )}
          {step?.experimentId && (
            <ButtonLink href={`/experiments/${step.experimentId}`}>Open the experiment</ButtonLink>
          )}
        </Card>
      )}
      {plan.optimize && (
        <Section
          title="Candidates"
          note="Scores on the training items flatter the winner. Only the held-out test counts."
        >
          {search.candidates.map((_, index) => (
            <CandidateCard key={index} index={index} search={search} />
          ))}
        </Section>
      )}
    </Page>
  );
}

function Verdict({ run, agent }: { run: AgentRun; agent: Agent }): ReactNode {
  const router = useRouter();
  const { test, best, candidates } = run.search;
  const { instructions, model } = candidates[best]!;
  const { headline, detail } = outcomeText(run);
  const adopt = useAction("POST /api/v1/agents", { onSuccess: () => router.push(`/agents/${agent.id}?changes=true`) });
  const isAdopted = agent.latest.instructions === instructions;
  const note = `Optimized on ${run.plan.datasetName}, with ${model}.`;
  return (
    <Card className="grid gap-1.5">
      <h2 className={cn("text-base font-semibold", test?.recommended && "text-good")}>{headline}</h2>
      <p className="text-muted">{detail}</p>
      {test && (
        <div className="mt-1 flex gap-2">
          {test.recommended && (
            <Button
              variant="primary"
              disabled={isAdopted}
              busy={adopt.isPending}
              onClick={() => adopt.mutate({ name: agent.name, tools: agent.latest.tools, instructions, note })}
            >
              {isAdopted ? "These are the latest instructions" : `Adopt as version ${agent.latest.number + 1}`}
            </Button>
          )}
          <ButtonLink href={`/compare?baseline=${test.baseline.experimentId}&candidate=${test.candidate.experimentId}`}>
            Compare on the held-out items
          </ButtonLink>
        </div>
      )}
    </Card>
  );
}

function CandidateCard({
  index,
  search: { candidates, best },
}: {
  index: number;
  search: AgentRun["search"];
}): ReactNode {
  const { instructions, model, rationale, parent, training } = candidates[index]!;
  const before = candidates[parent ?? index]!;
  return (
    <Card className="grid grid-cols-1 gap-1.5">
      <div className="flex flex-wrap items-center gap-2">
        <h3 className="font-medium">{index === 0 ? "Baseline" : `Candidate ${index}`}</h3>
        {index === best && <Badge tone="accent">Best in training</Badge>}
        <span className="mr-auto text-xs text-faint">
          {before.model === model ? model : `${before.model} → ${model}`}
        </span>
        {training && (
          <>
            <span className="text-xs text-faint tabular-nums">
              {formatInteger(training.scored)} scored · {formatCompact(training.tokens)} tokens
              {training.costUsd !== null && ` · ${formatCost(training.costUsd)}`}
            </span>
            <span className="font-semibold tabular-nums">{formatScore(training.mean)}</span>
            <ButtonLink size="sm" href={`/experiments/${training.experimentId}`}>
              Experiment
            </ButtonLink>
          </>
        )}
      </div>
      {parent !== null && <p className="text-muted wrap-anywhere">{rationale}</p>}
      <details open={index === best && index > 0}>
        <summary className="text-xs text-faint">
          {parent === null ? "Instructions" : `Changes from ${parent === 0 ? "the baseline" : `candidate ${parent}`}`}
        </summary>
        <div className="mt-1 rounded-md bg-subtle p-2">
          <TextDiff before={before.instructions} after={instructions} />
        </div>
      </details>
    </Card>
  );
}
