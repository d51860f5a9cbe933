import type { Source } from "../api/schema";
import { showMessage } from "../chat/anchors";
import { useT } from "../i18n";
import { DocumentViewer } from "../ui/DocumentViewer";
import { NodeName } from "../ui/NodeName";

/** One click to the words behind a field. */
export function SourceLink({ source: { kind, name, quote, asset_id, node_id, message_id } }: { source: Source }) {
  const t = useT();
  const label = name || t.brief.sources[kind];
  const link = (onClick?: () => void) => (
    <button type="button" title={quote} className="link truncate" onClick={onClick}>
      {label}
    </button>
  );
  if (asset_id)
    return (
      <DocumentViewer assetId={asset_id} name={label} quote={quote}>
        {link()}
      </DocumentViewer>
    );
  if (node_id)
    return (
      <NodeName id={node_id} className="truncate enabled:underline">
        {label}
      </NodeName>
    );
  return message_id ? link(() => showMessage(message_id)) : label;
}
