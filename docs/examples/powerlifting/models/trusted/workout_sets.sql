-- The left join keeps the sets of an exercise that the seed doesn't know.
select
    sets.started_at,
    sets.workout_name,
    sets.workout_minutes,
    coalesce(exercises.exercise, sets.exercise) as exercise,
    coalesce(exercises.body_part, 'Unmapped') as body_part,
    cast(sets.weight * case sets.weight_unit when 'kg' then 1 when 'lbs' then 0.45359237 end as decimal(6, 2)) as weight_kg,
    sets.reps,
    sets.source_row
from staging.typed_sets as sets
left join staging.exercises as exercises on lower(sets.exercise) = exercises.exercise_key
