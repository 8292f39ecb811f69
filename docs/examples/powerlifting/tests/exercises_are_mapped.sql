-- These exercises count as Unmapped until they are added to seeds/body_parts.csv.
{{ config(severity='warn') }}

select
    exercise,
    count(*) as sets
from trusted.workout_sets
where body_part = 'Unmapped'
group by exercise
