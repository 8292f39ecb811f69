-- Each measure is the percentage of its rows that pass. The overall score is their mean.
with counts as (
    select 1 as position, 'complete rows' as measure, sum(read) as checked, sum(incomplete) as failed
    from reports.row_outcomes
    union all
    select 2, 'rows that are no duplicate', sum(read - incomplete), sum(duplicate)
    from reports.row_outcomes
    union all
    select 3, 'plausible ages', count(age), count(*) filter (has_implausible_age)
    from marts.users
),

measures as (
    select
        *,
        100 * (1 - failed / nullif(checked, 0)) as score
    from counts
),

with_overall as (
    select * from measures
    union all by name
    select 4 as position, 'overall' as measure, avg(score) as score from measures
)

select
    measure,
    checked,
    failed,
    round(score, 1) as score
from with_overall
order by position
