"use client";

import { ListPlus } from "lucide-react";
import { useState, type ReactNode } from "react";
import type { InputOf } from "@/lib/api/client";
import { useApi } from "../data/use-api";
import { AddDialog } from "../datasets/add-to-dataset";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Notice } from "../ui/feedback";

const ROUTE = "GET /api/v1/comparisons/selection";

/** Makes a regression set of the grid's items, on all of its pages. */
export function AddItems({ input, disabled }: { input: InputOf<typeof ROUTE>; disabled: boolean }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const { data, error, isLoading } = useApi(ROUTE, isOpen ? input : null);
  const close = (): void => setOpen(false);
  return (
    <>
      <Button icon={ListPlus} busy={isLoading} disabled={disabled} onClick={() => setOpen(true)}>
        Add to dataset
      </Button>
      {data && (
        <AddDialog
          experimentId={data.experimentId}
          selection={{ sampleIds: data.sampleIds }}
          count={data.sampleIds.length}
          onClose={close}
        />
      )}
      {error && !data && (
        <Dialog title="Add to dataset" onClose={close}>
          <Notice tone="bad">{error.message}</Notice>
        </Dialog>
      )}
    </>
  );
}
