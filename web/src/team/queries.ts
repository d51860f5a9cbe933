import { useMutation, useQuery } from "@tanstack/react-query";
import { api, ok } from "../api/client";
import { refetch } from "../api/queries";

export const useTeam = () => useQuery({ queryKey: ["team"], queryFn: () => ok(api.GET("/api/team")) });

export const useSpending = () =>
  useQuery({ queryKey: ["team", "spending"], queryFn: () => ok(api.GET("/api/team/spending")) });

export const useLogins = () =>
  useQuery({ queryKey: ["team", "logins"], queryFn: () => ok(api.GET("/api/account/logins")) });

/** A change to an account or the team, after which their lists are read again. */
export const useChange = <Given, Result>(mutationFn: (given: Given) => Promise<Result>) =>
  useMutation({ mutationFn, onSuccess: () => refetch("team", "studio") });
