{{ config(materialized='ephemeral') }}
-- Each period's values under each way of settling the open results that could decide its verdict.
-- Against each bound, one way takes in the open results above it, and another those below. Of a pair, the first takes
-- the higher and the second the lower. `direction` is 1 and -1 for those, and 0 for the usable results alone.
-- For an estimated percentile, every way has every sample, with the whole range of its rivals.
{% set period = period_columns() | join(', ') %}
with period_values as materialized (
    select * from reports.period_values
),

open_periods as (
    select {{ period }}, bool_or(is_logged) and not bool_and(is_logged) as is_mixed
    from period_values
    group by all
    having not bool_and(is_usable)
),

in_open_periods as materialized (
    select period_values.*, is_mixed
    from period_values
    inner join open_periods on {{ same('period_values', 'open_periods', period_columns()) }}
),

samples as (
    select *, is_usable as must_stand, true as is_highest, true as is_lowest
    from in_open_periods
    where not may_have_rivals
    union all
    select
        * replace (
            if(is_estimated, min(low) over same_sample, low) as low,
            if(is_estimated, max(high) over same_sample, high) as high
        ),
        (bool_or(is_usable) over same_sample or count(*) over same_sample = rivals) is true,
        row_number() over (same_sample order by high desc, low) = 1,
        row_number() over (same_sample order by low, high) = 1
    from in_open_periods
    where may_have_rivals
    window same_sample as (partition by {{ period }}, sample_key, sample_date)
),

ways as materialized (
    select
        samples.* exclude (is_mixed, is_highest, is_lowest),
        side,
        direction,
        if(direction = 1, high, low) as number,
        case
            when side = 'max'
                then coalesce(objectives.objective_max, if(direction = 1, strict_max, samples.objective_max))
            when not is_part
                then coalesce(objectives.objective_min, if(direction = 1, samples.objective_min, strict_min))
        end as bound,
        is_mixed and statistic like '%mean' as weighs_months,
        if(statistic = 'geometric_mean', ln(greatest(number, 1e-300)), number) as scaled
    from samples
    inner join trusted.objectives as objectives using (objective_id)
    cross join (values ('max', 1), ('max', -1), ('min', 1), ('min', -1)) as each_way (side, direction)
    where bound is not null and if(direction = 1, is_highest, is_lowest)
),

-- Where months weigh the same in a mean, a result is taken in if it moves its own month that way.
compared as (
    select *, null as moves_its_month from ways where not weighs_months
    union all
    select *, direction * (scaled - avg(least(scaled, 1e300)) over (
        partition by {{ period }}, side, direction, month_index(sample_date)
        order by must_stand desc, direction * number desc
        rows between unbounded preceding and 1 preceding
    )) > 0
    from ways
    where weighs_months
)

select *, null as side, 0 as direction, true as must_stand, true as is_taken from period_values where is_usable
union all by name
select
    * exclude (number, bound, weighs_months, scaled, moves_its_month),
    must_stand or is_estimated or coalesce(moves_its_month, direction * (number - bound) >= 0) as is_taken
from compared
