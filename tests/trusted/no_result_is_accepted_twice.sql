-- A cell of a file may give only one measurement.
select source_file, source_line, source_column, parameter_code
from trusted.observations
where result_id in (select result_id from trusted.measurements group by result_id having count(*) > 1)
