select
    cast("Time" as timestamp) as "Time",
    cast(columns(* exclude ("Time", source_file, source_sheet, source_row)) as double)
from raw.readings
