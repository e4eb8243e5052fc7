import type { ReactNode } from "react";
import { Button } from "../ui/button";
import { CommandLine } from "../ui/copy";
import { Dialog } from "../ui/dialog";

interface SecretDialogProps {
  title: string;
  /** Each is copied by itself, under its heading. */
  secrets: Record<string, string>;
  onClose(): void;
  children: ReactNode;
}

/** Shows a link or a key for the one time that it is known. */
export function SecretDialog({ title, secrets, onClose, children }: SecretDialogProps): ReactNode {
  return (
    <Dialog title={title} className="max-w-2xl" onClose={onClose}>
      <p className="text-muted">{children} Copy it now: it is not shown again.</p>
      {Object.entries(secrets).map(([heading, secret]) => (
        <div key={heading} className="grid grid-cols-1 gap-1">
          <span className="text-xs font-medium text-muted">{heading}</span>
          <CommandLine>{secret}</CommandLine>
        </div>
      ))}
      <Button variant="primary" className="mt-1 justify-self-end" onClick={onClose}>
        Done
      </Button>
    </Dialog>
  );
}
