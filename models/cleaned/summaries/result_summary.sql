-- What was read and what became of it, printed after each build.
with lines as (
    select
        unnest([1, 2, 3, 4, 5, 6]) as position,
        unnest(['files read', 'rows read', 'results read', 'accepted', 'removed as duplicates', 'rejected']) as outcome,
        unnest([
            count(distinct source_file), sum(raw_rows), sum(raw_measurement_rows),
            sum(accepted_measurements), sum(duplicates_removed), sum(rejected_rows)
        ]) as count
    from cleaned.file_counts
    union all
    select 7 + is_set_aside::integer, '  ' || reason || if(is_set_aside, ' (set aside)', ''), count(*)
    from trusted.rejected_rows
    group by reason, is_set_aside
)

select outcome, coalesce(count, 0)::bigint as count
from lines
order by position, count desc, outcome
