-- What became of each day's results of each location and parameter. Headline figures add these up, and so need not
-- read every result.
with accepted as (
    select
        location_id,
        parameter_id,
        sample_date,
        count(*) as accepted,
        count(*) filter (is_usable and (value is not null or censor is not null)) as usable,
        count(*) filter (censor = '<') as non_detects,
        count(*) filter (is_outlier) as outliers,
        count(*) filter (is_suspected_fill) as suspected_fills,
        count(*) filter (doubt is not null and not is_usable) as doubted,
        bool_or(date_precision <> 'year') as has_month
    from trusted.measurements
    group by all
)

select locations.location, parameters.parameter_code, accepted.* exclude (location_id, parameter_id)
from accepted
inner join trusted.locations as locations using (location_id)
inner join trusted.parameters as parameters using (parameter_id)

union all by name

select
    location,
    parameter_code,
    sample_date,
    reason,
    count(*) filter (not is_set_aside) as rejected,
    count(*) filter (is_set_aside) as set_aside
from trusted.rejected_rows
group by all

union all by name

select location, parameter_code, sample_date, count(*) as duplicates
from trusted.duplicate_rows
group by all
