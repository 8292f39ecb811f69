-- In each file, the results read must equal those accepted, rejected and removed as duplicates.
select source_file, source_sheet, raw_measurement_rows, accepted_measurements, rejected_rows, duplicates_removed
from trusted.source_files
where raw_measurement_rows <> accepted_measurements + rejected_rows + duplicates_removed
