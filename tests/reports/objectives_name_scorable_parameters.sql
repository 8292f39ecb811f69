-- These rows of seeds/objectives.csv have no effect: the code is not in seeds/known_parameters.csv, or has no known unit.
{{ config(severity='warn') }}
select parameter_code
from reports.stated_objectives
where parameter_code not in (
    select parameter_code from seeds.known_parameters where parameter_code <> 'dissolved_oxygen_unspecified'
)
