# frozen_string_literal: true

require_relative "doctor_case"

# ICD files, the variables that lead to them, and device files.
class DoctorFilesTest < DoctorCase
  ICDFile = Doctor.const_get(:ICDFile)

  # The contents of a file, and what is wrong with it to ocl-icd.
  SPELLINGS = {
    "%s" => nil, "%s\n" => nil, "%s\n\n\n" => nil, "%s\n# a note\n" => nil, "%s\r\n" => "carriage return",
    "\uFEFF%s\n" => "byte order mark", "\n%s\n" => "blank line", "%s  \n" => "spaces", "\t%s\n" => "spaces",
    "# a note\n%s\n" => "comment", "\"%s\"\n" => "quotes"
  }.freeze

  def test_a_file_is_flawed_just_if_the_real_loader_chokes_on_it
    need_program "clinfo"
    env = test_icd
    library = File.read(icd(:test)).chomp
    SPELLINGS.each do |spelling, cause|
      flaw = read(format(spelling, library)).flaw

      assert_equal finds_driver?(env), flaw.nil?, spelling.inspect
      next unless cause

      assert_finding flaw, :icd, :malformed, cause
      assert_success run_command("sh", "-c", flaw.fix[/`(.*)`/, 1])
      assert finds_driver?(env), "the fix for #{spelling.inspect}"
    end
  end

  def test_other_files_that_people_make
    assert_finding read("\uFEFFlibx.so\r\n".encode("UTF-16LE")).flaw, :icd, :malformed, "`echo libx.so >"
    assert_finding read(" \n").flaw, :icd, :empty
    assert_finding read("liba.so\nlibb.so\n").flaw, :icd, :surplus
    assert_finding read("liba.so\n\n", first_line: false).flaw, :icd, :malformed, "more than one line"
    File.symlink("nowhere", icd(:link))

    assert_finding ICDFile.new(icd(:link), first_line: true).flaw, :icd, :unreadable, "No such file"
  end

  def test_ocl_icd_takes_a_folder_a_file_or_a_library
    vendors(a: "liba.so", b: "libb.so")
    File.write("#{icd(:c)}.off", "libc.so")
    { { "OCL_ICD_VENDORS" => scratch_folder } => %w[liba.so libb.so], { "OCL_ICD_VENDORS" => icd(:b) } => %w[libb.so],
      { "OCL_ICD_VENDORS" => "a.icd" } => %w[liba.so], { "OCL_ICD_VENDORS" => "libz.so" } => %w[libz.so],
      { "OCL_ICD_VENDORS" => "", "OCL_ICD_FILENAMES" => "libz.so" } => %w[liba.so libb.so] }.each do |env, libraries|
      ocl_icd = loader(%w[OCL_ICD_VENDORS OPENCL_VENDOR_PATH], env.merge("OPENCL_VENDOR_PATH" => scratch_folder))

      assert_equal [libraries, env.keys - %w[OCL_ICD_VENDORS]], [ocl_icd.icds.map(&:library), ocl_icd.ignored]
    end
  end

  def test_a_misspelt_folder_is_not_taken_for_a_library
    report = examine(without_icd.merge("OCL_ICD_VENDORS" => "#{scratch_folder}/vendros"))

    assert_finding report.failures.first, :icd, :no_driver, "vendros: is no folder"
  end

  # In the C locale, Ruby labels a variable's value as binary.
  def test_names_beyond_ascii_in_any_locale
    folder = FileUtils.mkdir("#{scratch_folder}/é").first
    File.write("#{folder}/ü.icd", "libé.so\r\n")
    entry = loader(%w[OCL_ICD_VENDORS OPENCL_VENDOR_PATH], { "OCL_ICD_VENDORS" => folder.b }).icds.first

    assert_success run_command("sh", "-c", entry.flaw.fix[/`(.*)`/, 1])
    assert_equal "libé.so\n".b, File.binread("#{folder}/ü.icd")
  end

  def test_what_cannot_be_printed_is_spelled_out_and_put_in_no_command
    ["lib\xE9.so \n", "lib\e[2J.so \n"].each { |bytes| refute_includes read(bytes).flaw.fix, "echo" }

    assert_equal 'a\xE9: \e[2J.', Doctor::Finding.ok(:icd, "a\xE9", "\e[2J").to_s
  end

  def test_the_khronos_loader_adds_a_list_of_libraries
    env = vendors(a: "liba.so\n").merge("OCL_ICD_FILENAMES" => "liby.so:libz.so")

    assert_equal %w[liby.so libz.so liba.so], loader(%w[OCL_ICD_VENDORS OCL_ICD_FILENAMES], env).icds.map(&:library)
  end

  def test_a_loader_from_another_prefix_looks_there
    folder = "/opt/conda/etc/OpenCL/vendors"

    assert_equal folder, loader(["OCL_ICD_VENDORS", folder], {}).place
  end

  def test_device_files_that_are_closed_to_the_user
    FileUtils.mkdir("#{scratch_folder}/dri")
    { "nvidia0" => 0o444, "nvidiactl" => 0o666, "dri/renderD128" => 0o000 }.each do |name, mode|
      FileUtils.chmod(mode, FileUtils.touch("#{scratch_folder}/#{name}"))
    end
    FileUtils.chmod(0o755, [scratch_folder, "#{scratch_folder}/dri"])
    outcome = run_ruby("-rclverbs/doctor", "-e", <<~RUBY, scratch_folder)
      Process::Sys.setuid(65_534) if Process.uid.zero?
      Clverbs::Doctor.const_get(:DeviceFiles).findings(ARGV.first).each { puts "\#{_1.status} \#{_1}" }
    RUBY

    assert_mentions outcome.stdout, /^failure \S+nvidia0: .*chmod a\+rw/, /^warning \S+renderD128: /
    refute_includes outcome.stdout, "nvidiactl"
  end

  # Only root can set up the cgroup that refuses such a file, so the refusal is played here.
  def test_a_device_that_the_job_was_not_given_is_no_fault_of_the_node
    FileUtils.chmod(0o666, FileUtils.touch("#{scratch_folder}/nvidia1"))
    outcome = run_ruby("-rclverbs/doctor", "-e", <<~RUBY, scratch_folder)
      def File.writable?(_) = false
      Clverbs::Doctor.const_get(:DeviceFiles).findings(ARGV.first).each { puts "\#{_1.status} \#{_1}" }
    RUBY

    assert_match(/\Awarning \S+nvidia1: .*withheld.*batch system/, outcome.stdout)
  end

  private

  def read(bytes, first_line: true)
    vendors(test: bytes)
    ICDFile.new(icd(:test), first_line:)
  end

  def finds_driver?(env) = run_command("clinfo", "-l", env:).stdout.include?("Test platform")

  # A loader whose file has these strings in it.
  def loader(strings, env)
    path = File.join(scratch_folder, "loader.so")
    File.write(path, strings.map { "#{_1}\0" }.join)
    Doctor.const_get(:Loader).new(path, env)
  end
end
