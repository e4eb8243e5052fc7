"use client";

import { useCallback, useEffect, useEffectEvent, useMemo, useState } from "react";
import { toast } from "sonner";
import { call } from "@/lib/api/client";
import type { SampleView } from "@/lib/api/traces";
import { messageOf } from "@/lib/model/errors";
import { shortQuery, type ViewerAddress } from "@/lib/trace/address";
import type { Found, Hit } from "@/lib/trace/find";
import type { SpanTarget } from "./span-list";
import type { ScrollTarget } from "./virtual-list";

/** Where the reader is: what the URL holds, and what has to be scrolled to for it. */
interface Place extends ViewerAddress {
  hit?: Hit | null;
  turnTarget?: ScrollTarget;
  spanTarget?: SpanTarget;
}

interface Moves {
  showView(view: string | undefined): void;
  showMessage(message: number, quote?: string): void;
  showSpan(span: number): void;
  showTurn(target: ScrollTarget, message: number | undefined): void;
  showFound(found: Found | null): void;
  /** The reader opened or closed a span that is already on screen. */
  noteSpan(span: number | undefined): void;
}

export function usePlace({ id, turn }: SampleView, start: ViewerAddress): [Place, Moves] {
  const [place, setPlace] = useState<Place>(() => {
    if (start.span !== undefined) return { view: "spans", span: start.span, spanTarget: { span: start.span } };
    return turn === null
      ? { view: start.view }
      : { message: start.message, quote: start.quote, turnTarget: { index: turn } };
  });

  const showMessage = useCallback(
    async (message: number, words?: string) => {
      const quote = words && shortQuery(words);
      try {
        const { turn: index, hit } = await call("GET /api/v1/samples/{id}/trace/locate", { id, message, quote });
        if (index === null) toast(`This trace has no message ${message}.`);
        else setPlace({ message, quote, hit, turnTarget: { index } });
      } catch (error) {
        toast.error(messageOf(error));
      }
    },
    [id],
  );
  // The first screen comes without the place of a quote, and says nothing of a message that does not exist.
  const locateStart = useEffectEvent(() => {
    if (start.message !== undefined && (start.quote || turn === null)) void showMessage(start.message, start.quote);
  });
  useEffect(() => locateStart(), []);

  const moves = useMemo(
    (): Moves => ({
      showMessage,
      showView: (view) => setPlace({ view }),
      showSpan: (span) => setPlace({ view: "spans", span, spanTarget: { span } }),
      showTurn: (turnTarget, message) => setPlace({ message, turnTarget }),
      noteSpan: (span) => setPlace((before) => ({ ...before, span })),
      showFound(found) {
        const { hit = null, turn: index = null, span = null } = found ?? {};
        if (index !== null) setPlace({ message: Number(hit?.path[1]), hit, turnTarget: { index } });
        else if (span !== null) setPlace({ view: "spans", span, hit, spanTarget: { span } });
        else setPlace((before) => ({ ...before, hit }));
      },
    }),
    [showMessage],
  );
  return [place, moves];
}
