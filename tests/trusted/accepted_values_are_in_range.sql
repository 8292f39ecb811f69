-- No accepted value may be outside its parameter's range.
select parameters.parameter_code, measurements.sample_date, measurements.value, parameters.min_value,
    parameters.max_value
from trusted.measurements as measurements
inner join trusted.parameters as parameters using (parameter_id)
where measurements.value < parameters.min_value or measurements.value > parameters.max_value
