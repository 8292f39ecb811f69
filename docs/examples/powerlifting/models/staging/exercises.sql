select
    lower(tidy(exercise)) as exercise_key,
    tidy(exercise) as exercise,
    tidy(body_part) as body_part
from seeds.body_parts
