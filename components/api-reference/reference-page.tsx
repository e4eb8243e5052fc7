"use client";

import { FileJson } from "lucide-react";
import { useQueryState } from "nuqs";
import { useMemo, useState, type ReactNode } from "react";
import type { OpenApiDocument } from "@/lib/api/openapi";
import { buttonClass } from "../ui/button";
import { Input } from "../ui/form";
import { Page } from "../ui/page";
import { withNamedSchemas, type RouteEntry } from "./fields";
import { RouteDetails } from "./route-details";

const firstGroups = ["imports", "experiments", "samples", "comparisons", "datasets"];

function groupRoutes({ paths }: OpenApiDocument): [string, RouteEntry[]][] {
  const groups = new Map(firstGroups.map((name): [string, RouteEntry[]] => [name, []]));
  for (const path of Object.keys(paths).sort()) {
    for (const method of ["get", "post", "put", "patch", "delete"]) {
      const operation = paths[path]![method];
      if (!operation) continue;
      const [group = ""] = operation.tags;
      groups.set(group, [...(groups.get(group) ?? []), { ...operation, method: method.toUpperCase(), path }]);
    }
  }
  return [...groups];
}

export function ReferencePage({ document, origin }: { document: OpenApiDocument; origin: string }): ReactNode {
  const groups = useMemo(() => groupRoutes(document), [document]);
  const [openId, setOpenId] = useQueryState("route", { history: "push" });
  const [filter, setFilter] = useState("");
  const all = groups.flatMap(([, routes]) => routes);
  const open = all.find(({ operationId }) => operationId === openId) ?? all[0]!;
  const matches = ({ method, path, summary }: RouteEntry): boolean =>
    `${method} ${path} ${summary}`.toLowerCase().includes(filter.trim().toLowerCase());
  const shown = groups
    .map(([name, routes]) => ({ name, routes: routes.filter(matches) }))
    .filter(({ routes }) => routes.length > 0);
  const actions = (
    <a href="/api/v1/openapi.json" className={buttonClass()}>
      <FileJson />
      OpenAPI document
    </a>
  );
  return (
    <Page title="API" actions={actions} fill>
      <div className="flex min-h-0 flex-1 max-md:flex-col">
        <nav
          aria-label="Routes"
          className="flex shrink-0 flex-col max-md:max-h-1/3 max-md:border-b md:w-80 md:border-r"
        >
          <div className="p-2">
            <Input
              type="search"
              aria-label="Filter routes"
              placeholder="Filter routes"
              value={filter}
              onChange={(event) => setFilter(event.target.value)}
            />
          </div>
          <div className="min-h-0 overflow-y-auto px-2 pb-4">
            {shown.length === 0 && <p className="p-2 text-faint">No route matches.</p>}
            {shown.map(({ name, routes }) => (
              <div key={name}>
                <h2 className="px-2 pt-2 text-xs font-medium text-faint first-letter:uppercase">{name}</h2>
                {routes.map(({ operationId, method, path, summary }) => (
                  <button
                    key={operationId}
                    type="button"
                    title={summary}
                    aria-pressed={operationId === open.operationId}
                    className="flex h-6 w-full items-center gap-1 rounded px-2 font-mono text-xs hover:bg-hover aria-pressed:bg-accent-soft"
                    onClick={() => void setOpenId(operationId)}
                  >
                    <span className="w-11 shrink-0 text-left text-2xs text-muted">{method}</span>{" "}
                    <span className="truncate">{path.replace("/api/v1", "")}</span>
                  </button>
                ))}
              </div>
            ))}
          </div>
        </nav>
        <div key={open.operationId} tabIndex={0} className="min-w-0 flex-1 overflow-y-auto outline-none">
          <RouteDetails route={withNamedSchemas(open, document.components.schemas)} origin={origin} />
        </div>
      </div>
    </Page>
  );
}
