-- For each series that has them, the range of values about a thousand times its usual level, as when µg/L is entered as mg/L.
-- Only upward, since oxygen and nitrate do fall to a thousandth of their usual level.
with levels as (
    select
        location_id,
        parameter_id,
        value,
        quantile_disc(value, 0.5) over (partition by location_id, parameter_id) as usual_value,
        greatest(usual_value * 1000 / {{ var('unit_shift_tolerance') }}, lowest_that_fits) as lowest_shifted,
        usual_value * 1000 * {{ var('unit_shift_tolerance') }} as highest_shifted
    from cleaned.shiftable_results
    inner join cleaned.wide_series using (location_id, parameter_id)
)

select location_id, parameter_id, usual_value, lowest_shifted, highest_shifted
from levels
group by all
-- Floods and spills leave a tail of values on the way up; a wrong unit leaves a separate cluster.
having count(*) filter (value between lowest_shifted and highest_shifted)
    > count(*) filter (value >= lowest_shifted / 10 and value < lowest_shifted)
