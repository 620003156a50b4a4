# frozen_string_literal: true

require_relative "doctor_case"

class DoctorDriversTest < DoctorCase
  def test_a_cache_folder_that_pocl_cannot_write_to_is_named
    home = { "HOME" => "/dev/null", "XDG_CACHE_HOME" => nil, "POCL_CACHE_DIR" => nil }
    report = examine(vendors(pocl: POCL).merge(home))

    assert_finding report.failures.first, :driver, :unwritable, "/dev/null/.cache/pocl", "POCL_CACHE_DIR"
    assert_mentions run_ruby("-rclverbs", "-e", "OpenCL.device", env: vendors(pocl: POCL).merge(home)).stderr,
                    "clverbs doctor"
  end

  def test_real_drivers_each_compute
    report = examine(vendors(pocl: POCL, oclgrind:))

    assert_predicate report, :healthy?, report.failures.join("\n")
    simulator, cpu = report.findings.select { _1.check == :kernel }

    assert_finding simulator, :kernel, :ok, "Oclgrind"
    assert_finding cpu, :kernel, :ok, "Portable Computing Language"
  end

  def test_a_wrong_result_is_a_failure
    assert_finding examine(test_icd).failures.first, :kernel, :wrong_result, "Test device", /at \d+, 0 for [1-9]/
  end

  def test_a_failed_build_shows_the_error_and_the_log
    env = test_icd
    driver.answer(0x1181 => -2, 0x1183 => "no back end\0")
    failure = driver.failing(:clBuildProgram, -11) { examine(env).failures.first }

    assert_finding failure, :kernel, :error, "building a kernel", "BUILD_PROGRAM_FAILURE"
    assert_includes failure.detail, "no back end"
  end

  def test_a_crash_is_laid_at_its_stage
    { "load" => [:driver, "test.icd", "loading its library"], "clGetDeviceIDs" => [:driver, "test.icd", "listing"],
      "clEnqueueNDRangeKernel" => [:kernel, "Test device", "running a kernel"] }.each do |at, (check, *mentions)|
      failure = examine(test_icd("crash", at:)).failures.first

      assert_finding failure, check, :crashed, "segmentation fault", *mentions
      assert_match(/\Alast words of process \d+\z/, failure.detail)
    end
  end

  def test_a_driver_that_ends_the_process_without_a_fault
    env = test_icd("exit", at: "clGetDeviceIDs")

    assert_finding examine(env).failures.first, :driver, :crashed, "test.icd", "status 0 while listing"
  end

  def test_drivers_that_only_crash_together
    vendors(oclgrind:)

    assert_finding examine(test_icd("crash", at: "company")).failures.last, :driver, :crashed, "all drivers together"
  end

  def test_a_driver_that_hangs_is_killed_and_the_next_is_still_checked
    vendors(working: oclgrind)
    report = examine(test_icd("hang", at: "clGetDeviceIDs"), timeout: 6)

    assert_equal 1, report.failures.size, report.failures.join("\n")
    assert_finding report.failures.first, :driver, :hung, "test.icd", "listing", "within 6 s", "--timeout"
    assert_finding report.findings.last, :kernel, :ok, "Oclgrind"
    refute_path_exists "/proc/#{report.failures.first.detail[/\d+/]}"
  end

  def test_a_kernel_that_hangs
    report = examine(test_icd("hang", at: "clEnqueueNDRangeKernel"), timeout: 6)

    assert_finding report.failures.first, :kernel, :hung, "Test device", "running a kernel"
  end

  def test_ctrl_c_leaves_no_process
    env = test_icd("hang", at: "load")
    pid = spawn(env, RbConfig.ruby, "-e", "trap(:INT, 'DEFAULT'); load #{EXE.dump}", "doctor", out: File::NULL)
    stuck = nil
    assert_eventually("the driver's start") { stuck = child_in_driver(pid) }
    Process.kill(:INT, pid)

    assert_equal 130, wait_or_kill(pid).exitstatus
    refute_path_exists "/proc/#{stuck}"
  end

  def test_a_platform_without_devices_is_a_warning_and_a_node_without_any_fails
    env = test_icd
    report = driver.failing(:clGetDeviceIDs, -1) { examine(env) }

    assert_finding report.warnings.last, :driver, :no_device, "Test platform"
    assert_finding report.failures.first, :devices, :no_device
  end

  def test_a_library_that_does_not_load_has_the_linkers_reason
    failure = examine(vendors(gone: "libgone.so.1\n")).failures.first

    assert_finding failure, :driver, :unloadable, "gone.icd", "libgone.so.1: cannot open shared object file"
  end

  def test_no_loader
    assert_finding examine(without_loader).failures.first, :loader, :error, "ocl-icd-libopencl1"
  end

  def test_no_driver_and_a_chosen_loader_that_is_missing
    report = examine(without_icd.merge("LIBOPENCL_SO" => "#{scratch_folder}/libgone.so"))

    assert_finding report.warnings.first, :loader, :unloadable, "LIBOPENCL_SO", "libgone.so"
    assert_finding report.failures.first, :icd, :no_driver, scratch_folder, "pocl-opencl-icd"
  end

  private

  def child_in_driver(parent)
    Dir["/proc/[0-9]*"].map { File.basename(_1) }.find do |pid|
      File.read("/proc/#{pid}/status").match?(/^PPid:\s+#{parent}$/) && File.read("/proc/#{pid}/maps")["faulty_icd"]
    rescue SystemCallError
      false
    end
  end
end
