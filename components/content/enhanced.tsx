"use client";

import { Component, Suspense, type ReactNode } from "react";
import { useIsServerDrawn } from "./use-is-server-drawn";

interface EnhancedProps {
  plain: ReactNode;
  children: ReactNode;
}

class Fallback extends Component<EnhancedProps, { failed: boolean }> {
  override state = { failed: false };
  static getDerivedStateFromError = (): { failed: boolean } => ({ failed: true });
  override render(): ReactNode {
    return this.state.failed ? this.props.plain : this.props.children;
  }
}

/** Draws `plain` at once, and the children when their library has loaded. A text that defeats the library stays plain. */
export function Enhanced({ plain, children }: EnhancedProps): ReactNode {
  if (useIsServerDrawn()) return plain;
  return (
    <Fallback plain={plain}>
      <Suspense fallback={plain}>{children}</Suspense>
    </Fallback>
  );
}
