import { useMutation } from "@tanstack/react-query";
import { FolderUp } from "lucide-react";
import { useLocation } from "wouter";
import { importCanvas } from "../api/files";
import { useT } from "../i18n";
import { Button } from "../ui/Button";
import { Spinner } from "../ui/feedback";
import { pickFiles } from "../ui/files";
import { toastError } from "../ui/Toasts";

export function Import() {
  const { handOver: t } = useT();
  const [, navigate] = useLocation();
  const { mutate, isPending } = useMutation({
    mutationFn: importCanvas,
    onSuccess: ({ id }) => navigate(`/canvas/${id}`),
    onError: toastError,
  });
  const pick = () => pickFiles(([file]) => file && mutate(file), { accept: ".zip", multiple: false });
  return (
    <Button tone="quiet" title={t.importHint} disabled={isPending} onClick={pick}>
      {isPending ? <Spinner /> : <FolderUp />} <span className="max-md:sr-only">{t.import}</span>
    </Button>
  );
}
