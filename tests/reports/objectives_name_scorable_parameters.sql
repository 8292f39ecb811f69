-- These rows of seeds/objectives.csv have no effect: the code is not in seeds/known_parameters.csv, or has no known unit.
{{ config(severity='warn') }}
select parameter_code
from seeds.objectives
where lower(trim(parameter_code)) not in (
    select parameter_code from trusted.objectives
)
