{{ config(materialized='view') }}

-- Each accepted result with its origin, and one word for how far to trust it.
select
    observations.location,
    observations.parameter_code,
    parameters.parameter_name,
    observations.sample_date,
    observations.date_precision,
    observations.sample_time,
    left(observations.sample_date::varchar, case observations.date_precision when 'year' then 4 when 'month' then 7 else 10 end)
        || coalesce(' ' || left(observations.sample_time::varchar, 5), '') as sampled,
    observations.depth_m,
    observations.censor,
    observations.value,
    parameters.unit,
    case
        when observations.value is null and observations.censor is null then 'Blank'
        when observations.review_decision is null and observations.is_suspected_unit_shift then 'Suspected unit shift'
        when observations.review_decision is null and observations.is_suspected_fill then 'Suspected fill'
        when observations.censor = '<' then 'Non-detect'
        when observations.censor = '>' then 'Above range'
        when observations.is_outlier then 'Outlier'
        else 'Result'
    end as status,
    observations.is_outlier,
    observations.is_usable,
    observations.review_decision,
    observations.source_file,
    observations.source_sheet,
    observations.source_row,
    observations.source_column,
    observations.raw_value
from trusted.observations as observations
inner join reports.chart_parameters as parameters using (parameter_id)
