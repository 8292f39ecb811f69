-- A weight may have a decimal comma, and a duration is written like 1h 5m. A value that doesn't convert stops the build.
select
    cast("Date" as timestamp) as started_at,
    tidy("Workout Name") as workout_name,
    cast(epoch(cast("Workout Duration" as interval)) / 60 as integer) as workout_minutes,
    tidy("Exercise Name") as exercise,
    cast(replace("Weight", ',', '.') as decimal(7, 3)) as weight,
    lower(tidy("Weight Unit")) as weight_unit,
    cast("Reps" as integer) as reps,
    source_row
from raw.workouts
