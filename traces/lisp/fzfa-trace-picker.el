;;; fzfa-trace-picker.el --- Drive one whole picker -*- lexical-binding: t; -*-

;;; Commentary:

;; The driver of the picker model: scripted frontends in a scripted minibuffer.
;; The actions after `open' run inside the picker's `completing-read'.

;;; Code:

(require 'fzfa-trace-message)
(require 'fzfa-trace-native)
(require 'fzfa-trace-worker)

(declare-function fzfa--read "ext:fzfa")
(defvar ivy-last)
(defvar ivy-text)

(fzfa-trace-defstate fzfa-trace--frontend 'vertico
  "The frontend that is played.")

(fzfa-trace-defstate fzfa-trace--line nil
  "The command line on show, or nil.")

(fzfa-trace-defstate fzfa-trace--query ""
  "The query that the user has typed.")

(fzfa-trace-defstate fzfa-trace--second-picker nil
  "Non-nil while the nested minibuffer belongs to another picker.")

(fzfa-trace-defstate fzfa-trace--kept-before nil
  "A copy of each source's kept list, from before the last mutation.")

(defun fzfa-trace--input ()
  "Return the text in the minibuffer, having told Ivy of it."
  (setq ivy-text (if fzfa-trace--line (concat "#" fzfa-trace--line "#" fzfa-trace--query) fzfa-trace--query)))

(defun fzfa-trace--pull ()
  "Redraw as a frontend that asks the table does."
  (setq fzfa-trace-refreshes (1+ fzfa-trace-refreshes))
  (fzfa-trace-seam 'frontend)
  (fzfa-trace-lookup (fzfa-trace--input)))

(defun fzfa-trace--install-frontends ()
  "Define what fzfa uses of Vertico, icomplete and Ivy."
  (dolist (variable '((vertico--index 0) (ivy--index 0) (ivy-text "") (ivy--actions-list nil) (ivy-last nil)))
    (eval `(defvar ,@variable) t))
  (fset 'vertico--exhibit #'fzfa-trace--pull)
  (fset 'icomplete-exhibit (lambda () (fzfa-trace--pull)))
  (fset 'ivy-state-dynamic-collection (lambda (state) (aref state 0)))
  (fset 'ivy--exhibit #'ignore)
  (fset 'ivy--insert-prompt #'ignore)
  (fset 'ivy--set-candidates
        (lambda (candidates)
          (setq fzfa-trace-refreshes (1+ fzfa-trace-refreshes)
                fzfa-trace-result candidates)
          (fzfa-trace-seam 'frontend))))

(add-hook 'fzfa-trace-install-hook #'fzfa-trace--install-frontends)

(defun fzfa-trace--in-minibuffer ()
  "Open a minibuffer, add that step's frame, and run actions until it is left."
  (let ((depth (length fzfa-trace--minibuffers)))
    (with-current-buffer (fzfa-trace-open-minibuffer)
      (unwind-protect
          (progn
            (run-hooks 'minibuffer-setup-hook)
            (fzfa-trace-observe 'none)
            (pcase (fzfa-trace-linger)
              ('accept fzfa-trace--query)
              ('error (signal 'fzfa-trace-injected nil))
              (_ (signal 'quit nil))))
        (while (length> fzfa-trace--minibuffers depth)
          (fzfa-trace-close-minibuffer))))))

(defun fzfa-trace--recorded-filter ()
  "Return the filter in the first picker's replay record, or an empty string."
  (let ((filter ""))
    (dolist (record (bound-and-true-p fzfa--sessions) (fzfa-trace-atom filter))
      (when (equal (plist-get record :prompt) fzfa-trace-prompt)
        (setq filter (seq-some (lambda (source) (plist-get source :initial-input)) (plist-get record :sources)))))))

(fzfa-trace-define-backend-driver picker
  nil
  (fzfa-trace-answer-late)
  (result list fzfa-trace-result)
  (snapshots lists (fzfa-trace-each-source snapshot))
  (kept lists (fzfa-trace-each-source last-result))
  (matched data (mapcar #'fzfa-trace-atom (fzfa-trace-each-source filtered)))
  (totals data (mapcar #'fzfa-trace-atom (fzfa-trace-each-source total)))
  (commits data (fzfa-trace-commits))
  (calls atom fzfa-trace-producer-calls)
  (asked atom fzfa-trace-asked)
  (queued atom fzfa-trace-queued)
  (recorded data (fzfa-trace--recorded-filter))
  (events log fzfa-trace-events))

(fzfa-trace-verb (picker) frontend (name) (setq fzfa-trace--frontend name))
(fzfa-trace-verb (picker) producer (name) (fzfa-trace-add-source name :candidates #'fzfa-trace-produce))
(fzfa-trace-verb (picker) command (name) (fzfa-trace-add-source name :command name))

(defun fzfa-trace--read-editing (position)
  "Open the picker narrowed to POSITION, with a seam before each restart's redraw."
  (let ((restart (symbol-function 'fzfa-source--restart)))
    (when restart
      (fzfa-trace-replace fzfa-source--restart (source line refresh)
        (funcall original source line (lambda () (fzfa-trace-seam 'refresh) (funcall refresh)))))
    (unwind-protect
        (fzfa-trace-read #'fzfa-trace--in-minibuffer :narrow-idx position)
      (fset 'fzfa-source--restart restart))))

(fzfa-trace-verb (picker) open (&optional position line)
  (set (pcase fzfa-trace--frontend ((or 'ivy 'static-ivy) 'ivy-mode) ('icomplete 'icomplete-mode) (_ 'vertico-mode)) t)
  (when position
    (setq fzfa-trace--line line)
    (setf (nth position fzfa-trace-specs) `(:display full ,@(nth position fzfa-trace-specs))))
  (fzfa-trace--input)
  (let ((ivy-last (vector (eq fzfa-trace--frontend 'ivy))))
    (if position (fzfa-trace--read-editing position) (fzfa-trace-read #'fzfa-trace--in-minibuffer))))

(fzfa-trace-verb (picker) type (query)
  (setq fzfa-trace--query query)
  (fzfa-trace--input))

(fzfa-trace-verb (picker) lookup (query)
  (setq fzfa-trace--query query)
  (fzfa-trace-lookup (fzfa-trace--input)))

(fzfa-trace-verb (picker) edit (line)
  (setq fzfa-trace--line line)
  (fzfa-trace-lookup (fzfa-trace--input)))

(fzfa-trace-verb (picker) nest (kind)
  (pcase kind
    ('plain (fzfa-trace-open-minibuffer))
    ('frame (setq fzfa-trace-other-frame t))
    (_ (let ((completing-read-function (lambda (&rest _) (fzfa-trace--in-minibuffer))))
         (setq fzfa-trace--second-picker t)
         (fzfa--read (list (list :name "nested" :candidates (list "nested"))) :prompt "nested: ")))))

(fzfa-trace-verb (picker) unnest ()
  (cond (fzfa-trace-other-frame (setq fzfa-trace-other-frame nil))
        (fzfa-trace--second-picker
         (setq fzfa-trace--second-picker nil)
         (throw 'fzfa-trace-leave 'accept))
        (t (fzfa-trace-close-minibuffer))))

(fzfa-trace-verb (picker) close (how) (throw 'fzfa-trace-leave how))
(fzfa-trace-verb (picker) poll () (fzfa-trace-tick))

(fzfa-trace-verb (picker) mutate (how positions)
  (setq fzfa-trace--kept-before
        (mapcar (lambda (kept) (and (proper-list-p kept) (copy-sequence kept)))
                (fzfa-trace-each-source last-result)))
  (fzfa-trace-mutate how positions))

(defun fzfa-trace-mend-lent-tail ()
  "Give each source the list that it kept before the frontend's mutation."
  (seq-mapn (lambda (source before) (fzfa-trace-set-slot 'last-result source before))
            fzfa-trace-sources fzfa-trace--kept-before))

(defun fzfa-trace-mend-lent-snapshot ()
  "Do as `fzfa-trace-mend-lent-tail', also for a snapshot that is the kept list."
  (seq-mapn (lambda (source before)
              (when (eq (fzfa-trace-slot snapshot source) (fzfa-trace-slot last-result source))
                (fzfa-trace-set-slot 'snapshot source before)))
            fzfa-trace-sources fzfa-trace--kept-before)
  (fzfa-trace-mend-lent-tail))

(defun fzfa-trace-mend-abandoned-handles ()
  "Stop the handles of a picker that failed to open."
  (mapc #'fzfa-trace--stop fzfa-trace--handles))

(provide 'fzfa-trace-picker)
;;; fzfa-trace-picker.el ends here
