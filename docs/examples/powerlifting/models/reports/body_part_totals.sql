select
    body_part,
    count(*) as sets,
    coalesce(sum(weight_kg * reps), 0) as volume_kg
from trusted.workout_sets
group by body_part
order by sets desc, body_part
