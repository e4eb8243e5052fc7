"use client";

import { ListPlus } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import type { SampleSelection } from "@/lib/api/samples";
import type { SamplePick } from "@/lib/api/sampling";
import { count as counted } from "@/lib/model/format";
import { useAction } from "../data/use-api";
import { PickField } from "../sampling/pick-field";
import { Button } from "../ui/button";
import { FormDialog } from "../ui/form-dialog";
import { DatasetField } from "./dataset-field";
import { describeWritten } from "./wording";

interface AddToDatasetProps {
  experimentId: string;
  selection: SampleSelection;
  /** How many samples the selection holds. */
  count: number;
}

export function AddToDataset(props: AddToDatasetProps): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <Button icon={ListPlus} disabled={props.count === 0} onClick={() => setIsOpen(true)}>
        Add to dataset
      </Button>
      {isOpen && <AddDialog {...props} onClose={() => setIsOpen(false)} />}
    </>
  );
}

export function AddDialog({
  experimentId,
  selection,
  count,
  onClose,
}: AddToDatasetProps & { onClose(): void }): ReactNode {
  const router = useRouter();
  const [pick, setPick] = useState<SamplePick>();
  const add = useAction("POST /api/v1/datasets/from-samples", {
    showsError: true,
    onSuccess(written) {
      onClose();
      const open = { label: "Open", onClick: () => router.push(`/datasets/${written.datasetId}?tab=items`) };
      toast(describeWritten(written), { action: open });
    },
  });
  return (
    <FormDialog
      title={`Add ${counted(count, "sample")} to a dataset`}
      action="Add"
      state={add}
      onClose={onClose}
      onSubmit={(text) => add.mutate({ ...selection, experimentId, pick, name: text("dataset") })}
    >
      <p className="text-muted">Each item is copied once, with its input, target and metadata.</p>
      <DatasetField />
      <PickField value={pick} onChange={setPick} />
    </FormDialog>
  );
}
