{{ config(materialized='view') }}
-- The objectives for single results, less those that one of your own replaces everywhere and all year.
with replaced as (
    select parameter_id
    from trusted.objectives
    where standard = 'own' and coalesce(location, location_group) is null and water_types is null and len(months) = 12
)

select * exclude (standard_position, statistic, period, min_results, is_alternative, formula_steps)
from trusted.objectives
where statistic is null and (standard = 'own' or parameter_id not in (select parameter_id from replaced))
