"use client";

import { Pencil, Plus, Trash2 } from "lucide-react";
import { useQueryState } from "nuqs";
import type { ReactNode } from "react";
import type { OutputOf } from "@/lib/api/client";
import { formatInteger } from "@/lib/model/format";
import { priceOf } from "@/lib/model/price";
import { useAction, useApi } from "../data/use-api";
import { Button, IconButton } from "../ui/button";
import { Section } from "../ui/page";
import { Table, Td, Th } from "../ui/table";
import { PriceDialog, rates } from "./price-dialog";

type Prices = OutputOf<"GET /api/v1/prices">;

const dollars = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD", maximumFractionDigits: 6 });

export function PricesPage({ initial }: { initial: Prices }): ReactNode {
  const { prices, missing } = useApi("GET /api/v1/prices", {}, { initialData: initial }).data ?? initial;
  const [editing, setEditing] = useQueryState("model");
  const edit = (model: string | null): void => void setEditing(model);
  const table = new Map(prices.map((price) => [price.model, price]));
  return (
    <>
      <Section
        title="Prices"
        note="US dollars for a million tokens"
        actions={
          <Button icon={Plus} onClick={() => edit("")}>
            Add a price
          </Button>
        }
      >
        <p className="text-muted">
          A cost that a log states is used as it is. Any other is worked out from this table, for stored experiments
          too. Evalens comes with no prices: copy yours from your provider.
        </p>
        {prices.length > 0 && <PriceTable prices={prices} onEdit={edit} />}
      </Section>
      {missing.length > 0 && <MissingTable missing={missing} onEdit={edit} />}
      {editing !== null && <PriceDialog model={editing} price={priceOf(table, editing)} onClose={() => edit(null)} />}
    </>
  );
}

function PriceTable({ prices, onEdit }: Pick<Prices, "prices"> & { onEdit(model: string): void }): ReactNode {
  const remove = useAction("DELETE /api/v1/prices");
  return (
    <Table aria-label="Prices">
      <thead>
        <tr>
          <Th>Model</Th>
          {rates.map(({ rate, label }) => (
            <Th key={rate} numeric>
              {label}
            </Th>
          ))}
          <Th>
            <span className="sr-only">Actions</span>
          </Th>
        </tr>
      </thead>
      <tbody>
        {prices.map(({ model, ...price }) => (
          <tr key={model}>
            <Td className="wrap-anywhere">{model}</Td>
            {rates.map(({ rate }) => (
              <Td key={rate} numeric>
                {price[rate] === null ? "–" : dollars.format(price[rate])}
              </Td>
            ))}
            <Td className="w-0">
              <div className="flex">
                <IconButton
                  size="sm"
                  icon={Pencil}
                  label={`Edit the price of ${model}`}
                  onClick={() => onEdit(model)}
                />
                <IconButton
                  size="sm"
                  icon={Trash2}
                  label={`Remove the price of ${model}`}
                  onClick={() => remove.mutate({ model })}
                />
              </div>
            </Td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}

function MissingTable({ missing, onEdit }: Pick<Prices, "missing"> & { onEdit(model: string): void }): ReactNode {
  return (
    <Section title="Models with unknown cost" note="Their logs state none, and a rate is missing">
      <Table aria-label="Models with unknown cost">
        <thead>
          <tr>
            <Th>Model</Th>
            <Th>Missing</Th>
            <Th numeric>Experiments</Th>
            <Th>
              <span className="sr-only">Actions</span>
            </Th>
          </tr>
        </thead>
        <tbody>
          {missing.map(({ model, rates: lacking, experiments }) => (
            <tr key={model}>
              <Td className="wrap-anywhere">{model}</Td>
              <Td className="text-muted">
                {rates.flatMap(({ rate, label }) => (lacking.includes(rate) ? label.toLowerCase() : [])).join(", ")}
              </Td>
              <Td numeric>{formatInteger(experiments)}</Td>
              <Td className="w-0">
                <Button size="sm" className="flex" aria-label={`Set price of ${model}`} onClick={() => onEdit(model)}>
                  Set price
                </Button>
              </Td>
            </tr>
          ))}
        </tbody>
      </Table>
    </Section>
  );
}
