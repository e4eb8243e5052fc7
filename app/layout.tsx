import "./globals.css";
import type { Metadata } from "next";
import { cookies } from "next/headers";
import type { ReactNode } from "react";
import { Providers } from "@/components/shell/providers";
import { fontClasses } from "./fonts";

export const metadata: Metadata = { title: { default: "Evalens", template: "%s · Evalens" }, icons: "/icon.svg" };

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  return (
    <html lang="en" className={fontClasses} data-theme={(await cookies()).get("theme")?.value}>
      <body>
        <Providers>{children}</Providers>
      </body>
    </html>
  );
}
