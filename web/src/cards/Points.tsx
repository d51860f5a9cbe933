export function Points({ label, points, className = "" }: { label: string; points: string[]; className?: string }) {
  if (!points.length) return null;
  return (
    <section className={`text-xs ${className}`}>
      <h4 className="mb-1 font-medium">{label}</h4>
      <ul className="list-disc space-y-0.5 pl-4 marker:text-rule">
        {[...new Set(points)].map((point) => (
          <li key={point}>{point}</li>
        ))}
      </ul>
    </section>
  );
}
