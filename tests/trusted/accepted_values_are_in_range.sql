-- No accepted value may be outside its parameter's range in seeds/known_parameters.csv.
select parameters.parameter_code, measurements.sample_date, measurements.value, parameters.min_value, parameters.max_value
from trusted.measurements as measurements
inner join seeds.known_parameters as parameters using (parameter_id)
where measurements.value not between parameters.min_value and parameters.max_value
