"use client";

import {
  infiniteQueryOptions,
  keepPreviousData,
  queryOptions,
  skipToken,
  useInfiniteQuery,
  useMutation,
  useQuery,
  useQueryClient,
  type Query,
  type QueryClient,
  type UseMutationResult,
  type UseQueryOptions,
  type UseQueryResult,
} from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useCallback, useMemo } from "react";
import { toast } from "sonner";
import { call, type InputOf, type OutputOf, type Route } from "@/lib/api/client";
import type { Page } from "@/lib/api/endpoint";

type QueryOptions<Output> = Omit<UseQueryOptions<Output>, "queryKey" | "queryFn">;

/** For `queryClient.prefetchQuery`. With null for the input, nothing is fetched. */
export function apiQuery<Called extends Route>(
  route: Called,
  input: InputOf<Called> | null,
): UseQueryOptions<OutputOf<Called>> {
  return queryOptions({
    queryKey: [route, input] as readonly unknown[],
    queryFn: input ? ({ signal }) => call(route, input, { signal }) : skipToken,
  });
}

/** Reads from the API, and again whenever the project's data changes. Pass what the server rendered as `initialData`. */
export function useApi<Called extends Route>(
  route: Called,
  input: InputOf<Called> | null,
  options?: QueryOptions<OutputOf<Called>>,
): UseQueryResult<OutputOf<Called>> {
  return useQuery({ ...apiQuery(route, input), ...options });
}

type RowOf<Called extends Route> = OutputOf<Called> extends Page<infer Row> ? Row : never;

export interface Pages<Row> {
  rows: Row[];
  total: number | undefined;
  error: Error | null;
  /** The rows are still those of the input before, or none have come yet. */
  isStale: boolean;
  loadMore(): void;
}

function pagesQuery<Called extends Route>(route: Called, input: InputOf<Called>) {
  return infiniteQueryOptions({
    queryKey: [route, input, "pages"],
    queryFn: ({ pageParam: cursor, signal }) =>
      call(route, { ...input, cursor }, { signal }) as Promise<Page<RowOf<Called>>>,
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.nextCursor,
  });
}

/** Loads the first page of a list that may be asked for next. */
export function usePrefetchPages<Called extends Route>(route: Called): (input: InputOf<Called>) => void {
  const client = useQueryClient();
  return (input) => void client.prefetchInfiniteQuery(pagesQuery(route, input));
}

/** A list that loads page by page. `firstPage` is what the server rendered for this very input. */
export function usePages<Called extends Route>(
  route: Called,
  input: InputOf<Called>,
  firstPage?: Page<RowOf<Called>>,
): Pages<RowOf<Called>> {
  const { data, error, isPlaceholderData, isPending, hasNextPage, isFetching, fetchNextPage } = useInfiniteQuery({
    ...pagesQuery(route, input),
    initialData: firstPage && { pages: [firstPage], pageParams: [undefined] },
    placeholderData: keepPreviousData,
  });
  const rows = useMemo(() => data?.pages.flatMap((page) => page.data) ?? [], [data]);
  const loadMore = useCallback(() => {
    if (hasNextPage && !isFetching && !error) void fetchNextPage();
  }, [hasNextPage, isFetching, error, fetchNextPage]);
  return { rows, total: data?.pages[0]?.total, error, isStale: isPlaceholderData || isPending, loadMore };
}

/** Loads again all that is on screen, from the server's rendering and from the API. */
export function useReload(): () => void {
  const router = useRouter();
  const client = useQueryClient();
  return useCallback(() => {
    router.refresh();
    reloadQueries(client);
  }, [router, client]);
}

export function reloadQueries(client: QueryClient, predicate: (query: Query) => boolean = () => true): void {
  // A first fetch that is under way is not begun again, and may have read before the change, so another follows it.
  const first = client
    .getQueryCache()
    .findAll({ fetchStatus: "fetching", predicate: (query) => query.state.data === undefined && predicate(query) });
  void client
    .invalidateQueries({ predicate })
    .then(() => client.invalidateQueries({ predicate: (query) => first.includes(query) }));
}

interface ActionOptions<Output> {
  onSuccess?(output: Output): void;
  /** The caller shows `error` in its form. Otherwise it appears as a toast. */
  showsError?: boolean;
}

/** Changes something through the API, and then reloads what is on screen. */
export function useAction<Called extends Route>(
  route: Called,
  { onSuccess, showsError }: ActionOptions<OutputOf<Called>> = {},
): UseMutationResult<OutputOf<Called>, Error, InputOf<Called>> {
  const reload = useReload();
  return useMutation({
    mutationFn: (input: InputOf<Called>) => call(route, input),
    onSuccess(output) {
      onSuccess?.(output);
      reload();
    },
    onError: (error) => showsError || toast.error(error.message),
  });
}
