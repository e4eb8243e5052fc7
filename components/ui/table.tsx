import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";

/** For a few dozen rows. A list that can be long takes `DataTable`. */
export function Table({ className, ...props }: ComponentProps<"table">): ReactNode {
  return (
    <div tabIndex={0} className="relative overflow-x-auto rounded-lg border">
      <table
        className={cn(
          "w-full [&_td.wrap-anywhere]:min-w-40 [&_tbody_tr]:border-t [&_tbody_tr:hover]:bg-subtle",
          className,
        )}
        {...props}
      />
    </div>
  );
}

const numbers = "text-right tabular-nums whitespace-nowrap";

export function Th({ numeric, className, ...props }: ComponentProps<"th"> & { numeric?: boolean }): ReactNode {
  const look = "h-8 bg-subtle px-3 text-left text-xs font-medium whitespace-nowrap text-faint";
  return <th className={cn(look, numeric && numbers, className)} {...props} />;
}

export function Td({ numeric, className, ...props }: ComponentProps<"td"> & { numeric?: boolean }): ReactNode {
  return <td className={cn("h-8 px-3 py-1", numeric && numbers, className)} {...props} />;
}
