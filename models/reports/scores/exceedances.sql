{{ config(materialized='view') }}
-- Usable results that fail an objective for single results, with the cell that each came from.
with held as (
    {{ held_to_objectives('trusted.observations') }}
)

select
    location_id,
    location,
    parameter_id,
    parameter_code,
    sample_date,
    censor,
    value,
    unit,
    objective_min,
    objective_max,
    excursion(value, objective_min, objective_max, {{ var('max_excursion') }}) as excursion,
    is_outlier,
    source_file,
    source_sheet,
    source_row,
    source_column,
    raw_value,
    standard,
    objective,
    result_id
from held
where is_usable
    and objective_statistic is null
    and objective_outcome(value, value, censor, objective_min, objective_max) = 'failed'
