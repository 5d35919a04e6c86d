;;; fzfa-trace-chooser-sources.el --- Sources that answer at once -*- lexical-binding: t; -*-

;;; Commentary:

;; The specs of the chooser model, whose functions record their calls, and an
;; fzf-native that gives scores and finishes each request as it is submitted.

;;; Code:

(eval-when-compile (require 'cl-lib))
(require 'fzfa-trace-backend)
(require 'fzfa-trace-completion)

(fzfa-trace-defstate fzfa-trace--recipes nil
  "What the model has said of each source, in order.")

(fzfa-trace-defstate fzfa-trace--spec-calls nil
  "The calls to preview handlers and actions since the last frame, newest first.")

(fzfa-trace-defstate fzfa-trace--started nil
  "For each handle, newest first, its number, command line and directory.")

(defun fzfa-trace--or-none (object)
  "Return OBJECT in the form for a frame, with none for nil."
  (fzfa-trace-atom (if (stringp object) (substring-no-properties object) (or object 'none))))

(defun fzfa-trace--untag (text)
  "Return TEXT without the tag that may end it."
  (if (and (length> text 0) (>= (aref text (1- (length text))) #x100000)) (substring text 0 -1) text))

(defun fzfa-trace--without (properties text)
  "Return a copy of TEXT that has none of PROPERTIES."
  (let ((copy (copy-sequence text)))
    (remove-list-of-text-properties 0 (length copy) properties copy)
    copy))

(defun fzfa-trace--choice (text)
  "Return the chosen TEXT, with its caller's properties, as a list in a frame."
  (fzfa-trace-candidates
   (list (if (stringp text) (fzfa-trace--without '(completion-score) (fzfa-trace--untag text)) text))))

;;;; Specs

(defun fzfa-trace--add-recipe (recipe)
  "Add the source that RECIPE, from the model, describes."
  (let* ((at (length fzfa-trace-specs))
         (options (plist-get recipe :options))
         (input (plist-get recipe :input))
         (made (lambda (what text) (format "%s%d of %s" what at (substring-no-properties text))))
         (note (lambda (call with) (push (list :source at :call call :with with) fzfa-trace--spec-calls)))
         (spec (if (equal (plist-get recipe :line) "")
                   (list :candidates (plist-get recipe :list))
                 (list :command (plist-get recipe :line)))))
    (unless (memq 'nameless options)
      (setq spec `(:name ,(plist-get recipe :name) ,@spec)))
    (when (listp (plist-get recipe :history))
      (let ((variable (make-symbol "history")))
        (set variable (plist-get recipe :history))
        (setq spec `(:history ,variable ,@spec))))
    (when input
      (setq spec `(:initial-input ,(if-let* ((point (plist-get recipe :point))) (cons input point) input) ,@spec)))
    (dolist (option options)
      (setq spec
            (append
             (pcase option
               ('narrow (list :narrow (plist-get recipe :key)))
               ('apply (list :apply (lambda (&rest _) at)))
               ('category (list :category (plist-get recipe :category)))
               ('directory (list :directory (plist-get recipe :directory)))
               ('default (list :default "fallback"))
               ((or 'match 'free) (list :require-match (eq option 'match)))
               ((or 'compact 'full) (list :display option))
               ('annotate (list :annotate (lambda (text) (funcall made "note" text))))
               ('group (list :group (lambda (text transform) (funcall made (if transform "title" "section") text))))
               ('affix (list :affix (lambda (texts)
                                      (mapcar (lambda (text) (list text "" (funcall made "suffix" text))) texts))))
               ('action (list :action (lambda (text)
                                        (funcall note 'action (fzfa-trace--choice text))
                                        (list :action at))))
               ('preview (list :preview
                               (list :setup (lambda (&rest _) (funcall note 'setup (fzfa-trace-atom default-directory)))
                                     :exit (lambda (&rest _) (funcall note 'exit 'none))
                                     :return (lambda (text &rest _) (funcall note 'return (fzfa-trace--or-none text)))))))
             spec)))
    (setq fzfa-trace--recipes (append fzfa-trace--recipes (list recipe))
          fzfa-trace-specs (append fzfa-trace-specs (list spec)))))

(defun fzfa-trace--owner (key object)
  "Return the position of the source with OBJECT as its KEY, or describe OBJECT."
  (or (and object (seq-position fzfa-trace-specs object (lambda (spec _) (eq (plist-get spec key) object))))
      (fzfa-trace--or-none object)))

(defun fzfa-trace--label (text)
  "Return TEXT if a source's name or function gave it, and unnamed for other text."
  (if (and (stringp text)
           (not (string-prefix-p "section" text))
           (not (seq-some (lambda (spec) (equal (plist-get spec :name) text)) fzfa-trace-specs)))
      'unnamed
    (fzfa-trace--or-none text)))

(defun fzfa-trace--history-entries ()
  "Return what stands before each history's first value, the last source first."
  (let ((at -1) entries)
    (seq-mapn (lambda (spec recipe)
                (setq at (1+ at))
                (when-let* ((variable (plist-get spec :history))
                            (new (cl-loop for tail on (symbol-value variable)
                                          until (equal tail (plist-get recipe :history))
                                          collect (fzfa-trace--bare (car tail)))))
                  (push (list :source at :entries (fzfa-trace-candidates new)) entries)))
              fzfa-trace-specs fzfa-trace--recipes)
    entries))

(defun fzfa-trace--bare (text)
  "Return TEXT without properties, and with any tag hidden as a frame expects."
  (let ((front (fzfa-trace--untag text)))
    (concat (substring-no-properties front)
            (propertize (substring-no-properties text (length front)) 'invisible t 'display ""))))

;;;; The scorer and the commands

(defun fzfa-trace--score (text query &optional _slab)
  "Return a list of TEXT's score, which is higher the sooner QUERY comes in it."
  (list (if-let* ((at (string-search query text))) (- 1000000000 at) 0)))

(defun fzfa-trace--best-first (candidates query &optional _slab)
  "Return copies of the CANDIDATES that hold QUERY, scored and best first."
  (sort (mapcar (lambda (text) (propertize text 'completion-score (car (fzfa-trace--score text query))))
                (fzfa-trace--score-all candidates query))
        (lambda (a b) (> (car (fzfa-trace--score a query)) (car (fzfa-trace--score b query))))))

(defun fzfa-trace--program (line)
  "Return the first word of the command LINE, or nil."
  (and (stringp line) (car (split-string line))))

(defun fzfa-trace--start-noted (line &optional directory)
  "Return a new handle, and note its LINE and DIRECTORY."
  (let ((handle (fzfa-trace--start line directory)))
    (push (list (fzfa-trace-handle-number handle) line directory) fzfa-trace--started)
    handle))

(defun fzfa-trace--submit-and-finish (handle query &optional limit)
  "Submit QUERY and LIMIT to HANDLE, and finish that request."
  (let* ((program (fzfa-trace--program (cadr (assq (fzfa-trace-handle-number handle) fzfa-trace--started))))
         (lines (seq-some (lambda (recipe)
                            (and (equal program (fzfa-trace--program (plist-get recipe :line))) (plist-get recipe :list)))
                          fzfa-trace--recipes))
         (matches (mapcar #'substring-no-properties (fzfa-trace--best-first lines query))))
    (prog1 (fzfa-trace--submit handle query limit)
      (cl-incf (fzfa-trace-handle-generation handle))
      (setf (fzfa-trace-handle-state handle) 'complete
            (fzfa-trace-handle-matches handle) (if limit (take limit matches) matches)
            (fzfa-trace-handle-found handle) (length matches)
            (fzfa-trace-handle-pool handle) (length lines)
            (fzfa-trace-handle-total handle) (length lines)))))

(defun fzfa-trace--commands ()
  "Return the line and directory of each running command, in the sources' order."
  (mapcar (pcase-lambda (`(,_ ,line ,directory))
            (list :line (fzfa-trace--or-none line) :directory (fzfa-trace--or-none directory)))
          (sort (mapcar (lambda (number) (assq number fzfa-trace--started)) fzfa-trace-running)
                (lambda (a b) (string-version-lessp (cadr a) (cadr b))))))

(provide 'fzfa-trace-chooser-sources)
;;; fzfa-trace-chooser-sources.el ends here
