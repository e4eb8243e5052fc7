"use client";

import type { ReactNode } from "react";
import { Button } from "./button";
import { Dialog, DialogActions } from "./dialog";
import { Notice } from "./feedback";

interface FormDialogProps {
  title: ReactNode;
  /** The label of the button that submits. */
  action: string;
  /** Of the request that submitting makes. */
  state: { isPending: boolean; error: Error | null };
  /** `text` gives a field's value by its name. */
  onSubmit(text: (name: string) => string, form: FormData): void;
  onClose(): void;
  /** Submitting is not possible yet. */
  disabled?: boolean;
  /** A button at the other end of the row. */
  aside?: ReactNode;
  className?: string;
  children: ReactNode;
}

export function FormDialog({
  action,
  state,
  onSubmit,
  disabled,
  aside,
  children,
  ...dialog
}: FormDialogProps): ReactNode {
  return (
    <Dialog {...dialog}>
      <form
        className="grid grid-cols-1 gap-3 pt-0.5"
        onSubmit={(event) => {
          event.preventDefault();
          const form = new FormData(event.currentTarget);
          onSubmit((name) => String(form.get(name) ?? ""), form);
        }}
      >
        {children}
        {state.error && <Notice tone="bad">{state.error.message}</Notice>}
        <DialogActions>
          {aside && <div className="order-first mr-auto">{aside}</div>}
          <Button type="submit" variant="primary" disabled={disabled} busy={state.isPending}>
            {action}
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
